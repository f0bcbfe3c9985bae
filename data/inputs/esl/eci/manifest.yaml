# EventStoryLine v0.9 (Caselli and Vossen 2017). GitHub's archives are not byte-stable, so the size and hash are
# those of the members: see docs/data.md.

- name: eventstoryline
  format: eventstoryline
  file: eventstoryline
  url: https://github.com/tommasoc80/EventStoryLine/archive/46edefee5e82e0917b823abe0a18bf8c7770f15c.tar.gz
  members:
    - annotated_data/v0.9/*/*ecbplus.xml.xml
    - evaluation_format/full_corpus/v0.9/event_mentions_extended/*/*ecbplus.tab
  bytes: 9536694
  sha256: 0b2c5787d0be78c25447400d9ce841e842d5a18a74b4a94cdd3d12ea856425d2
  licence: CC BY 3.0
