# The Chinese part of ReCo (Xiong et al. 2022). Nothing is scored on it, so all three files are knowledge.

- name: reco
  format: reco
  file: reco-zh/train.json
  url: https://raw.githubusercontent.com/Waste-Wood/ReCo/d88d8b93131b90084a37329c80a6711944c1f540/data/chinese/train.json
  bytes: 4067333
  sha256: cd06cff78696262bc17110d1f68076a790ce17b18a3b3a287ed9b0265803e3d3
  licence: none stated

- name: reco
  format: reco
  file: reco-zh/dev.json
  url: https://raw.githubusercontent.com/Waste-Wood/ReCo/d88d8b93131b90084a37329c80a6711944c1f540/data/chinese/dev.json
  bytes: 556319
  sha256: 6e5ae7ac7aee2ec9a7ca180fa177a1aa763ec095da8fd3cbc719669d7a63c67a
  licence: none stated

- name: reco
  format: reco
  file: reco-zh/test.json
  url: https://raw.githubusercontent.com/Waste-Wood/ReCo/d88d8b93131b90084a37329c80a6711944c1f540/data/chinese/test.json
  bytes: 938388
  sha256: 4890123be8b84cd48a852f4d111718f94db93b7e9203aa368105dddc3c00a0ac
  licence: none stated
