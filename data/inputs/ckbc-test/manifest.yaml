# The test triples of Li et al. (2016), which measure COMET and enter no graph.

- name: ckbc
  format: ckbc
  role: test
  file: ckbc/new_omcs_test.txt
  url: https://raw.githubusercontent.com/Lorraine333/ACL_CKBC/655f3aaf28ff5040f50e72fb8118934766306969/commonsendata/Eval/conceptnet/new_omcs_test.txt
  bytes: 68589
  sha256: 1dcff18e6aca8fee689c548639ea04891f989f8bd778e2ea6b872645e3a9de3c
  licence: ConceptNet data, CC BY-SA
