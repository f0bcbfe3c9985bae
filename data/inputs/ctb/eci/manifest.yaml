# Causal-TimeBank (Mirza et al. 2014).

- name: causal-timebank
  format: causal-timebank
  file: causal-timebank/Causal-TimeBank-CAT.zip
  url: https://raw.githubusercontent.com/paramitamirza/Causal-TimeBank/43b593a6bb0dde2dc2e4da7a07bb174f2f7c06ad/Causal-TimeBank-CAT.zip
  bytes: 892204
  sha256: 0bf4fed1206b273174a962913b8904b4cb069c9e24f60af38cef71a5bf7b4206
  licence: none stated
