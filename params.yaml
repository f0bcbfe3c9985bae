# Each selector names a row of a table below. docs/pipeline.md explains every key.
model: excar        # excar | lsin | fused | bert | excar-paper | lsin-paper | pmi | pmi-directed | cs | cs-phrases
encoder: minilm     # minilm | bert-base | roberta-base | roberta-large | nli-deberta | nli-deberta-9 | nli-deberta-large | multilingual
knowledge: starter  # starter | public | zh | custom
choice: starter     # starter | copa | balanced-copa | ecare | copa-zh | custom | none
eci: starter        # starter | esl | ctb | causal-news | custom | none

split: test         # test | validation
seed: 0
pretrain: false     # train the encoder on the graph first
first:              # another data set of the task, to train on before its own
  choice: none
  eci: none
final_fit: true
only_fold: null     # a number, to run one fold of a long cross-validation
engine: local       # local | ray

models:
  bert:
    head_learning_rate: 0.0001
    dropout: 0.1
    interactions: false
  excar:
    head_learning_rate: 0.001
    dropout: 0.1
    reasoner: cmnln     # cmnln | mln | fixed | concat
    stabilise: true
    chains: 9
    event_vector: frozen  # frozen | mean | cls
    strength_score: true
    false_rules: 5
    true_rules: true
    balance: 0.1
  excar-paper:
    head_learning_rate: 0.0001
    dropout: 0.1
    reasoner: cmnln
    stabilise: false
    chains: 9
    event_vector: cls
    strength_score: false
    false_rules: 5
    true_rules: false
    balance: 0.1
  lsin:
    head_learning_rate: 0.0001
    descriptive: hybrid  # hybrid | retrieved | generated | flattened | none
    relational: induced  # induced | attention | fixed | lstm | none
    relation_vectors: true
    stabilise: true
    dropout: 0.1
    graph_dropout: 0.3
    gcn_layers: 2
    blocks: 2
    dcgcn_layers: 2
  lsin-paper:
    head_learning_rate: 0.00002
    descriptive: hybrid
    relational: induced
    relation_vectors: false
    stabilise: false
    dropout: 0.1
    graph_dropout: 0.3
    gcn_layers: 2
    blocks: 2
    dcgcn_layers: 2
  fused:
    head_learning_rate: 0.0001
    dropout: 0.1
    reasoner: cmnln
    stabilise: true
    chains: 5
    strength_score: true
    false_rules: 5
    true_rules: true
    balance: 0.1
    descriptive: hybrid
    relational: induced
    relation_vectors: true
    graph_dropout: 0.3
    gcn_layers: 2
    blocks: 2
    dcgcn_layers: 2
  pmi:
    measure: pmi
    phrases: false
  pmi-directed:
    measure: pmi-directed
    phrases: false
  cs:
    measure: cs
    phrases: false
  cs-phrases:
    measure: cs
    phrases: true

encoders:
  minilm:
    name: sentence-transformers/all-MiniLM-L6-v2
    learning_rate: 0.0001
  bert-base:
    name: google-bert/bert-base-uncased
    learning_rate: 0.00003
  roberta-base:
    name: FacebookAI/roberta-base
    learning_rate: 0.00002
  roberta-large:
    name: FacebookAI/roberta-large
    learning_rate: 0.00001
  nli-deberta:
    name: cross-encoder/nli-deberta-v3-base
    learning_rate: 0.00002
  nli-deberta-9:
    name: cross-encoder/nli-deberta-v3-base
    learning_rate: 0.00005
    layers: 9
  nli-deberta-large:
    name: cross-encoder/nli-deberta-v3-large
    learning_rate: 0.00005
    layers: 21
    trained_layers: 3
    connective: so
  multilingual:
    name: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    learning_rate: 0.00005
    languages: [en, zh]

knowledge_sets:
  starter:
    language: en    # en | zh
    embedder: sentence-transformers/all-MiniLM-L6-v2
    max_pairs: 1500000
    comet_steps: 40
  public:
    language: en
    embedder: sentence-transformers/all-MiniLM-L6-v2
    max_pairs: 1500000
    comet_steps: 300
  zh:
    language: zh
    embedder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    max_pairs: 1500000
    comet_steps: 0
  custom:
    language: en
    embedder: sentence-transformers/all-MiniLM-L6-v2
    max_pairs: 1500000
    comet_steps: 300

choice_sets:
  starter:
    epochs: 4
    batch_size: 8
  copa:
    epochs: 3
    batch_size: 16
  balanced-copa:
    epochs: 3
    batch_size: 16
  ecare:
    epochs: 1
    batch_size: 32
  copa-zh:
    language: zh
    epochs: 3
    batch_size: 16
  custom:
    language: en
    epochs: 3
    batch_size: 16
  none: {}

eci_sets:
  starter:
    epochs: 6
    batch_size: 8
    negative_weight: 1.0
    unlinked_share: 1.0
  esl:
    epochs: 4
    batch_size: 16
    negative_weight: 0.4
    unlinked_share: 1.0
  ctb:
    epochs: 6
    batch_size: 16
    negative_weight: 0.4
    unlinked_share: 0.3
  causal-news:
    epochs: 2
    batch_size: 16
    negative_weight: 0.4
    unlinked_share: 0.5
  custom:
    language: en
    epochs: 4
    batch_size: 16
    negative_weight: 0.4
    unlinked_share: 1.0
  none: {}

data_seed: 0        # the graph's sample, and folds that a data set does not fix
folds_by_topic: true  # false shuffles EventStoryLine's documents

anchors:
  precision: int8   # int8 | float32

comet:
  base: distilbert/distilgpt2  # the paper's is openai-community/openai-gpt
  batch_size: 64
  learning_rate: 0.0002
  max_epochs: 2
  seed: 0

comet_checkpoint:
  name: null        # a trained COMET, on the hub or in a folder, to use instead of training one
  prompt: " {head} {words}:"

generation:
  relations: [IsA, HasProperty, CapableOf, UsedFor, AtLocation, Causes, CausesDesire, HasSubevent, HasPrerequisite, MotivatedByGoal]
  max_tokens: 10

retrieval:
  anchors: 200
  min_similarity: 0.4
  depth: 2
  max_events: 8
  max_chains: 8
  neighbours: 10
  max_path_length: 4
  seed: 0

pretraining:
  tokens: 600000
  batch_size: 32
  head_learning_rate: 0.0003
  seed: 0

training:
  precision: auto   # auto | float32 | bf16
  processes: 1
  wrong_evidence: false

evaluation:
  threshold: 0.5
  resamples: 2000
  seed: 0

ray:
  address: local    # or a cluster's, such as 10.0.0.5:6379
  cpus_per_worker: 1
  gpus_per_worker: 0
