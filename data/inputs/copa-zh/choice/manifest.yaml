# COPA in Chinese, as the CaLM benchmark has it. This is not C-COPA, which was never published.

- name: copa-zh
  format: calm-copa
  file: calm-zh/copa.jsonl
  url: https://raw.githubusercontent.com/OpenCausaLab/CaLM/1c1e93a80c3f9b3250bd79faf4dee8f8bc3479dd/calm_dataset/causal_discovery/pairwise_causal_discovery/PCD-C_COPA_CN.json
  bytes: 177378
  sha256: 3fb6baf4cf5278400a3e9521f31334b562dee3ef17d12a62990d7085a684e485
  licence: Apache-2.0

- name: copa-zh
  format: calm-labels
  file: calm-zh/copa-labels.jsonl
  url: https://raw.githubusercontent.com/OpenCausaLab/CaLM/1c1e93a80c3f9b3250bd79faf4dee8f8bc3479dd/calm_dataset_gt_label/causal_discovery/pairwise_causal_discovery/PCD-C_COPA_CN.json
  bytes: 30893
  sha256: 3f6846ed63a22f83e0f77cc6dd9e01bdfec9a93b13f839b08afc4790604d2e7d
  licence: Apache-2.0
