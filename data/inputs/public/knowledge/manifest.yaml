# The public knowledge. Nothing that is scored belongs here: no COPA, e-CARE dev or Causal News.

- name: atomic
  format: atomic
  file: atomic/valid.txt
  url: https://raw.githubusercontent.com/BinWang28/InductivE/28ac8f2799ee01b6fa8f8648e2e68cf09f929eb7/dataset_only/ATOMIC/valid.txt
  bytes: 4001427
  sha256: 245a8abccb9b61692ff4047346934a8a5b29dbe780a5bb92c86ae14e6a553285
  licence: CC BY 4.0

- name: atomic
  format: atomic
  file: atomic/test.txt
  url: https://raw.githubusercontent.com/BinWang28/InductivE/28ac8f2799ee01b6fa8f8648e2e68cf09f929eb7/dataset_only/ATOMIC/test.txt
  bytes: 4001725
  sha256: cc7a24146a05897a6d67d5eb909be50f1a3a1de1f22a6f0c37bd6dd1813ad469
  licence: CC BY 4.0

- name: atomic
  format: atomic
  file: atomic/ind-valid.txt
  url: https://raw.githubusercontent.com/BinWang28/InductivE/28ac8f2799ee01b6fa8f8648e2e68cf09f929eb7/dataset_only/ATOMIC-Ind/valid.txt
  bytes: 1362431
  sha256: 974d1aef42186c97c2e10920bee0b9285cf53095a894ffa9ea32223592fe3dc0
  licence: CC BY 4.0

- name: atomic
  format: atomic
  file: atomic/ind-test.txt
  url: https://raw.githubusercontent.com/BinWang28/InductivE/28ac8f2799ee01b6fa8f8648e2e68cf09f929eb7/dataset_only/ATOMIC-Ind/test.txt
  bytes: 1369068
  sha256: a79d5b8d20320c647c106830da80723bbeeeab231b6490a7e46a25854970d67e
  licence: CC BY 4.0

- name: ecare
  format: ecare
  role: train
  file: ecare/train.jsonl
  url: https://raw.githubusercontent.com/Waste-Wood/e-CARE/c3b52648adcc919303a297a377811e24d703e197/dataset/Causal_Reasoning/train.jsonl
  bytes: 3495616
  sha256: 540f828fe640f0bbef0e16c47a933b65625f49f20aef8a45884a836eb9c034c3
  licence: MIT

- name: delta-causal
  format: delta-causal
  file: delta-causal/full_extended.csv
  url: https://raw.githubusercontent.com/cui-shaobo/defeasibility-in-causality/ebfdbc8443146c287fb1b2629f1faac884889471/delta-causal-dataset/full_extended.csv
  bytes: 3235050
  sha256: 2beb4c4ae07030d4c3edac432227904177c2101c65c11525dec184029bdf6d9d
  licence: MIT

- name: altlex
  format: altlex
  file: altlex/altlex_train_bootstrapped.tsv.zip
  url: https://raw.githubusercontent.com/chridey/altlex/dd89175eb980b96d6f0f2822cb8b6cb86f294709/data/altlex_train_bootstrapped.tsv.zip
  bytes: 3902745
  sha256: e78adb4f723c196e36c07d03b716394af26b0bac4ec3a44dfa7f77bb76d9cbae
  licence: Wikipedia text, CC BY-SA

- name: conceptnet4
  format: conceptnet4
  file: conceptnet4/conceptnet_en.graph.gz
  url: https://raw.githubusercontent.com/commonsense/divisi2/47c6a11554e98c024752879cee0b821ea7530861/divisi2/data/graphs/conceptnet_en.graph.gz
  bytes: 4416740
  sha256: fb71a022b2f78ce39f7d96be420c580d1eae138ff714fc9101e48098d37bd5f2
  licence: ConceptNet data, CC BY-SA

- name: conceptnet5-relatedto
  format: relatedto
  file: conceptnet5-relatedto/conceptnet_relatedto_nouns_en.tsv.gz
  url: https://raw.githubusercontent.com/hovinh/codenames_cheat_engine/296cc4ee177d7b47955f004d9859f7794e817b75/data/conceptnet_relatedto_nouns_en.tsv.gz
  bytes: 1932045
  sha256: 2a78679e5a9ceaeac3f30734bf7b089d5097ca1d8e31d7671b810abece8febf5
  licence: ConceptNet data, CC BY-SA 4.0

- name: ckbc
  format: ckbc
  role: train
  file: ckbc/train100k.txt.gz
  url: https://raw.githubusercontent.com/KhinePisi/ckbc/fc0ab3880532d93a7758776da595d1aeb9c9dfbd/train100k.txt.gz
  bytes: 1207136
  sha256: a44a27fc0c6f5d4a426a935cdb6c02c101efba69f34346b0b627ee7c7d17a64e
  licence: ConceptNet data, CC BY-SA

- name: ckbc
  format: ckbc
  role: validation
  file: ckbc/new_omcs_dev1.txt
  url: https://raw.githubusercontent.com/Lorraine333/ACL_CKBC/655f3aaf28ff5040f50e72fb8118934766306969/commonsendata/Eval/conceptnet/new_omcs_dev1.txt
  bytes: 35862
  sha256: eb55942d946831e037de63e9dfda4b5a7bbd385682d3803f72acd05228c38a8f
  licence: ConceptNet data, CC BY-SA

- name: ckbc
  format: ckbc
  role: validation
  file: ckbc/new_omcs_dev2.txt
  url: https://raw.githubusercontent.com/Lorraine333/ACL_CKBC/655f3aaf28ff5040f50e72fb8118934766306969/commonsendata/Eval/conceptnet/new_omcs_dev2.txt
  bytes: 35693
  sha256: c28a62f11d971d50b9d1694c0e7eab8a71f5e0327b426bc81794e9a26dffc0b0
  licence: ConceptNet data, CC BY-SA
