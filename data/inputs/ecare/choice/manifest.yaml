# e-CARE (Du et al. 2022). Its test set is blind, so its dev file is the one scored.

- name: ecare
  format: ecare
  role: train
  file: ecare/train.jsonl
  url: https://raw.githubusercontent.com/Waste-Wood/e-CARE/c3b52648adcc919303a297a377811e24d703e197/dataset/Causal_Reasoning/train.jsonl
  bytes: 3495616
  sha256: 540f828fe640f0bbef0e16c47a933b65625f49f20aef8a45884a836eb9c034c3
  licence: MIT

- name: ecare
  format: ecare
  role: test
  file: ecare/dev.jsonl
  url: https://raw.githubusercontent.com/Waste-Wood/e-CARE/c3b52648adcc919303a297a377811e24d703e197/dataset/Causal_Reasoning/dev.jsonl
  bytes: 494316
  sha256: cc95861592d28f49e25d540b9993fb01732306220e16a66b27f85b051c6dd433
  licence: MIT
