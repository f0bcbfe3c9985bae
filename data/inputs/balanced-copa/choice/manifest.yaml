# COPA dev with its mirrored questions (Kavumba et al. 2019) is trained on, and COPA test is scored.

- name: balanced-copa
  format: balanced-copa
  role: train
  file: balanced-copa/balanced-copa-dev-all.xml
  url: https://raw.githubusercontent.com/Balanced-COPA/Balanced-COPA/92c2ec6d792b3e43a741d4e94ceb731b25f9a719/balanced-copa-dev-all.xml
  bytes: 208323
  sha256: 2091dce8a2923b8530804644780ebe01fd1ae30342eb2562a3821786274b5b25
  licence: none stated

- name: copa
  format: copa-xml
  role: test
  file: copa/copa-test.xml
  url: https://raw.githubusercontent.com/drwiner/COPA/0d59e0efc834004be53ba7569a7793ea8fb13741/datasets/copa-test.xml
  bytes: 101972
  sha256: 640824681bde78a7592726504d7d9bab294e5de26072d973307fa80d34919d92
  licence: none stated in this copy
