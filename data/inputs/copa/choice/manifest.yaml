# COPA (Roemmele et al. 2011). It has no training split, so its dev file is trained on.

- name: copa
  format: copa-xml
  role: train
  file: copa/copa-dev.xml
  url: https://raw.githubusercontent.com/drwiner/COPA/0d59e0efc834004be53ba7569a7793ea8fb13741/datasets/copa-dev.xml
  bytes: 103729
  sha256: 6251d7d99de4cbc6a2c3323923213e5e73071d286039b97a0908736e2be093bc
  licence: none stated in this copy

- name: copa
  format: copa-xml
  role: test
  file: copa/copa-test.xml
  url: https://raw.githubusercontent.com/drwiner/COPA/0d59e0efc834004be53ba7569a7793ea8fb13741/datasets/copa-test.xml
  bytes: 101972
  sha256: 640824681bde78a7592726504d7d9bab294e5de26072d973307fa80d34919d92
  licence: none stated in this copy
