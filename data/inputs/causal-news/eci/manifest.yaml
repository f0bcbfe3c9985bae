# The Causal News Corpus (Tan et al.), which enters no graph.

- name: causal-news
  format: causal-news
  role: train
  file: causal-news/train_subtask2_grouped.csv
  url: https://raw.githubusercontent.com/tanfiona/CausalNewsCorpus/4796c7e89d9b346f8e1280dac441dacde2be6b86/data/V2/train_subtask2_grouped.csv
  bytes: 1241545
  sha256: 53e51b461da8e2964a4a00a2b110bfb4a3d216298fe756585e4833bfac09b702
  licence: CC0

- name: causal-news
  format: causal-news
  role: validation
  file: causal-news/dev_subtask2_grouped.csv
  url: https://raw.githubusercontent.com/tanfiona/CausalNewsCorpus/4796c7e89d9b346f8e1280dac441dacde2be6b86/data/V2/dev_subtask2_grouped.csv
  bytes: 139486
  sha256: 82da71f12e60f5b0d2cc236b57ca44ce68f75c3047a55f9901d1dd194bf7c367
  licence: CC0
