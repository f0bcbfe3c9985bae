# Each stage lists the data, the keys and the code that it uses, and a test holds the code to its imports.
# PYTHONPATH makes `dvc exp run --temp` and `--queue` run their own copy of the code.
# `engine` and `ray` change no result, so only `check` lists them.
stages:
  check:
    cmd: PYTHONPATH=src python stages/check.py
    deps:
      [stages/check.py, stages/project.py, src/whychain/anchors/settings.py, src/whychain/chunks/engines.py,
       src/whychain/chunks/private_ray.py, src/whychain/comet/settings.py, src/whychain/config.py,
       src/whychain/errors.py, src/whychain/evaluation/settings.py, src/whychain/evidence/settings.py,
       src/whychain/models/settings.py, src/whychain/pretraining/settings.py, src/whychain/records.py,
       src/whychain/storage.py, src/whychain/training/settings.py]
    params:
      - params.yaml:
    outs: [data/checked.json]

  fetch:
    foreach: {knowledge: "${knowledge}", choice: "${choice}", eci: "${eci}"}
    do:
      cmd: PYTHONPATH=src python stages/fetch.py ${key}
      deps:
        [data/checked.json, "data/inputs/${item}/${key}", stages/fetch.py, stages/project.py, src/whychain/config.py,
         src/whychain/corpora/downloads.py, src/whychain/corpora/sources.py, src/whychain/errors.py,
         src/whychain/progress.py, src/whychain/storage.py]
      params: ["${key}"]
      outs: ["data/downloads/${key}"]

  prepare:
    foreach: {choice: "${choice}", eci: "${eci}"}
    do:
      cmd: PYTHONPATH=src python stages/prepare.py ${key}
      deps:
        ["data/inputs/${item}/${key}", "data/downloads/${key}", stages/prepare.py, stages/project.py,
         src/whychain/config.py, src/whychain/corpora/causal_news.py, src/whychain/corpora/sources.py,
         src/whychain/corpora/tables.py, src/whychain/corpora/tasks, src/whychain/errors.py, src/whychain/prepared.py,
         src/whychain/progress.py, src/whychain/records.py, src/whychain/storage.py]
      params: ["${key}", data_seed, folds_by_topic]
      outs: ["data/datasets/${key}"]

  extract:
    cmd: PYTHONPATH=src python stages/extract.py
    deps:
      ["data/inputs/${knowledge}/knowledge", data/downloads/knowledge, stages/extract.py, stages/project.py,
       src/whychain/chunks, src/whychain/config.py, src/whychain/corpora/knowledge, src/whychain/corpora/sources.py,
       src/whychain/corpora/tables.py, src/whychain/errors.py, src/whychain/extraction, src/whychain/pairs.py,
       src/whychain/progress.py, src/whychain/records.py, src/whychain/storage.py]
    params: ["knowledge_sets.${knowledge}.language"]
    outs: [data/pairs]

  build_concepts:
    cmd: PYTHONPATH=src python stages/build_concepts.py
    deps:
      ["data/inputs/${knowledge}/knowledge", data/downloads/knowledge, stages/build_concepts.py, stages/project.py,
       src/whychain/comet/triples.py, src/whychain/config.py, src/whychain/corpora/knowledge,
       src/whychain/corpora/sources.py, src/whychain/corpora/tables.py, src/whychain/errors.py,
       src/whychain/graphs/adjacency.py, src/whychain/graphs/arrays.py, src/whychain/graphs/concept_builder.py,
       src/whychain/graphs/concepts.py, src/whychain/graphs/grounding.py, src/whychain/graphs/lemmas.py,
       src/whychain/graphs/provenance.py, src/whychain/graphs/relations.py, src/whychain/graphs/terms.py,
       src/whychain/progress.py, src/whychain/records.py, src/whychain/storage.py]
    params: [data_seed]
    outs: [data/concepts, data/triples]
    metrics:
      - metrics/concepts.json: {cache: false}

  build_ceg:
    cmd: PYTHONPATH=src python stages/build_ceg.py
    deps:
      ["data/inputs/${knowledge}/knowledge", data/downloads/knowledge, data/pairs, data/concepts, stages/build_ceg.py,
       stages/project.py, src/whychain/chunks/batching.py, src/whychain/config.py, src/whychain/corpora/knowledge,
       src/whychain/corpora/sources.py, src/whychain/corpora/tables.py, src/whychain/errors.py, src/whychain/graphs,
       src/whychain/pairs.py, src/whychain/progress.py, src/whychain/records.py, src/whychain/storage.py]
    params: [data_seed, "knowledge_sets.${knowledge}.max_pairs"]
    outs: [data/events]
    metrics:
      - metrics/ceg.json: {cache: false}

  index:
    cmd: PYTHONPATH=src python stages/index.py
    deps:
      [data/events, stages/index.py, stages/project.py, src/whychain/anchors, src/whychain/chunks,
       src/whychain/config.py, src/whychain/errors.py, src/whychain/graphs/adjacency.py, src/whychain/graphs/arrays.py,
       src/whychain/graphs/events.py, src/whychain/graphs/lemmas.py, src/whychain/graphs/provenance.py,
       src/whychain/graphs/terms.py, src/whychain/neural/deberta.py, src/whychain/neural/elmo.py,
       src/whychain/neural/embedder.py, src/whychain/neural/hardware.py, src/whychain/neural/hub.py,
       src/whychain/neural/layout.py, src/whychain/neural/packing.py, src/whychain/neural/quantise.py,
       src/whychain/progress.py, src/whychain/records.py, src/whychain/storage.py]
    params: [anchors, "knowledge_sets.${knowledge}.embedder"]
    outs: [data/index]

  train_comet:
    cmd: PYTHONPATH=src python stages/train_comet.py
    deps:
      [data/triples, stages/project.py, stages/train_comet.py, src/whychain/chunks/batching.py,
       src/whychain/chunks/resume.py, src/whychain/comet/language_models.py, src/whychain/comet/prompts.py,
       src/whychain/comet/settings.py, src/whychain/comet/train.py, src/whychain/comet/triples.py,
       src/whychain/config.py, src/whychain/errors.py, src/whychain/neural/checkpoints.py,
       src/whychain/neural/deberta.py, src/whychain/neural/hardware.py, src/whychain/neural/hub.py,
       src/whychain/neural/layout.py, src/whychain/neural/optimiser.py, src/whychain/neural/packing.py,
       src/whychain/progress.py, src/whychain/records.py, src/whychain/storage.py]
    params: [comet, comet_checkpoint, "knowledge_sets.${knowledge}.comet_steps"]
    outs: [data/comet]
    metrics:
      - metrics/comet.json: {cache: false}

  generate:
    foreach: [choice, eci]
    do:
      cmd: PYTHONPATH=src python stages/generate.py ${item}
      deps:
        ["data/datasets/${item}", data/concepts, data/comet, stages/generate.py, stages/project.py,
         src/whychain/chunks, src/whychain/comet/decoding.py, src/whychain/comet/generate.py,
         src/whychain/comet/language_models.py, src/whychain/comet/prompts.py, src/whychain/comet/settings.py,
         src/whychain/comet/store.py, src/whychain/config.py, src/whychain/errors.py, src/whychain/graphs,
         src/whychain/neural/hardware.py, src/whychain/neural/hub.py, src/whychain/prepared.py,
         src/whychain/progress.py, src/whychain/records.py, src/whychain/storage.py]
      params: [generation]
      outs: ["data/generated/${item}"]

  retrieve:
    foreach: [choice, eci]
    do:
      cmd: PYTHONPATH=src python stages/retrieve.py ${item}
      deps:
        ["data/datasets/${item}", data/events, data/index, data/concepts, "data/generated/${item}", stages/project.py,
         stages/retrieve.py, src/whychain/anchors, src/whychain/chunks, src/whychain/comet/store.py,
         src/whychain/config.py, src/whychain/errors.py, src/whychain/evidence, src/whychain/graphs,
         src/whychain/neural/deberta.py, src/whychain/neural/elmo.py, src/whychain/neural/embedder.py,
         src/whychain/neural/hardware.py, src/whychain/neural/hub.py, src/whychain/neural/layout.py,
         src/whychain/neural/packing.py, src/whychain/neural/quantise.py, src/whychain/prepared.py,
         src/whychain/progress.py, src/whychain/records.py, src/whychain/storage.py]
      params: [retrieval, "${item}", "knowledge_sets.${knowledge}.embedder"]
      outs: ["data/evidence/${item}"]
      metrics:
        - metrics/${item}/coverage.json: {cache: false}

  pretrain:
    cmd: PYTHONPATH=src python stages/pretrain.py
    deps:
      [data/datasets/choice, data/datasets/eci, data/events, stages/pretrain.py, stages/project.py,
       src/whychain/anchors/embedders.py, src/whychain/anchors/index.py, src/whychain/chunks/batching.py,
       src/whychain/chunks/resume.py, src/whychain/config.py, src/whychain/errors.py, src/whychain/explanations.py,
       src/whychain/graphs/adjacency.py, src/whychain/graphs/arrays.py, src/whychain/graphs/events.py,
       src/whychain/graphs/lemmas.py, src/whychain/graphs/provenance.py, src/whychain/graphs/terms.py,
       src/whychain/graphs/text_terms.py, src/whychain/models/bert.py, src/whychain/models/cmnln.py,
       src/whychain/models/connective.py, src/whychain/models/depth.py, src/whychain/models/encoder.py,
       src/whychain/models/interactions.py, src/whychain/models/interface.py, src/whychain/models/pair_head.py,
       src/whychain/models/settings.py, src/whychain/models/shortcuts.py, src/whychain/models/windows.py,
       src/whychain/neural, src/whychain/prepared.py, src/whychain/pretraining, src/whychain/progress.py,
       src/whychain/records.py, src/whychain/storage.py]
    params:
      [pretrain, pretraining, "encoders.${encoder}", choice, eci, "knowledge_sets.${knowledge}.embedder",
       training.precision]
    outs: [data/pretrained]

  train_first:
    foreach: ${first}
    do:
      cmd: PYTHONPATH=src python stages/train_first.py ${key}
      deps:
        ["data/inputs/${item}/${key}", "data/datasets/${key}", data/pretrained, stages/project.py,
         stages/train_first.py, stages/training_params.py, src/whychain/anchors/index.py,
         src/whychain/chunks/batching.py, src/whychain/chunks/resume.py, src/whychain/config.py,
         src/whychain/corpora/causal_news.py, src/whychain/corpora/downloads.py, src/whychain/corpora/sources.py,
         src/whychain/corpora/tables.py, src/whychain/corpora/tasks, src/whychain/errors.py,
         src/whychain/explanations.py, src/whychain/graphs/adjacency.py, src/whychain/graphs/arrays.py,
         src/whychain/graphs/events.py, src/whychain/graphs/lemmas.py, src/whychain/graphs/provenance.py,
         src/whychain/graphs/terms.py, src/whychain/graphs/text_terms.py, src/whychain/metrics.py, src/whychain/models,
         src/whychain/neural, src/whychain/prepared.py, src/whychain/pretraining/copies.py,
         src/whychain/pretraining/learner.py, src/whychain/pretraining/lessons.py, src/whychain/pretraining/settings.py,
         src/whychain/pretraining/store.py, src/whychain/progress.py, src/whychain/records.py, src/whychain/storage.py,
         src/whychain/training/data.py, src/whychain/training/epochs.py, src/whychain/training/first.py,
         src/whychain/training/loop.py, src/whychain/training/predict.py, src/whychain/training/settings.py,
         src/whychain/training/tasks.py]
      params:
        ["first.${key}", "${key}", "${key}_sets.${item}", "encoders.${encoder}", models.bert, data_seed, pretrain,
         pretraining.seed, training.precision]
      outs: ["data/first/${key}"]

  train:
    foreach: {choice: "${choice}", eci: "${eci}"}
    do:
      cmd: PYTHONPATH=src python stages/train.py ${key}
      deps:
        ["data/datasets/${key}", "data/evidence/${key}", data/events, data/concepts, data/pretrained,
         "data/first/${key}", stages/project.py, stages/train.py, stages/training_params.py,
         src/whychain/anchors/index.py, src/whychain/chunks/batching.py, src/whychain/chunks/resume.py,
         src/whychain/config.py, src/whychain/errors.py, src/whychain/evidence/settings.py,
         src/whychain/evidence/store.py, src/whychain/explanations.py, src/whychain/graphs, src/whychain/metrics.py,
         src/whychain/models, src/whychain/neural, src/whychain/prepared.py, src/whychain/pretraining,
         src/whychain/progress.py, src/whychain/records.py, src/whychain/runs.py, src/whychain/storage.py,
         src/whychain/training]
      params:
        [model, "models.${model}", "encoders.${encoder}", "${key}", "${key}_sets.${item}", split, seed, pretrain,
         "first.${key}", final_fit, only_fold, training, retrieval]
      outs: ["data/runs/${key}", "data/bundles/${key}"]

  evaluate:
    foreach: [choice, eci]
    do:
      cmd: PYTHONPATH=src python stages/evaluate.py ${item}
      deps:
        ["data/datasets/${item}", "data/runs/${item}", stages/evaluate.py, stages/project.py, src/whychain/config.py,
         src/whychain/errors.py, src/whychain/evaluation/plots.py, src/whychain/evaluation/scoring.py,
         src/whychain/evaluation/settings.py, src/whychain/explanations.py, src/whychain/metrics.py,
         src/whychain/prepared.py, src/whychain/records.py, src/whychain/runs.py, src/whychain/storage.py]
      params: [model, encoder, knowledge, "${item}", split, only_fold, evaluation]
      outs: ["data/predictions/${item}"]
      metrics:
        - metrics/${item}.json: {cache: false}
      plots:
        - metrics/${item}/evidence.csv: {cache: false}
        - metrics/${item}/folds.csv: {cache: false}
        - metrics/${item}/learning.csv: {cache: false}
        - metrics/${item}/precision_recall.csv: {cache: false}

plots:
  - metrics/choice/learning.csv: {title: "choice: learning curve", x: epoch, y: [train_loss, validation_loss], y_label: loss}
  - metrics/choice/precision_recall.csv: {title: "choice: precision and recall", x: recall, y: precision}
  - metrics/choice/folds.csv: {title: "choice: folds", template: bar_horizontal, x: accuracy, y: fold}
  - metrics/choice/evidence.csv: {title: "choice: by evidence events", x: events, y: accuracy}
  - metrics/eci/evidence.csv: {title: "eci: by evidence events", x: events, y: f1}
  - metrics/eci/learning.csv: {title: "eci: learning curve", x: epoch, y: [train_loss, validation_loss], y_label: loss}
  - metrics/eci/precision_recall.csv: {title: "eci: precision and recall", x: recall, y: precision}
  - metrics/eci/folds.csv: {title: "eci: folds", template: bar_horizontal, x: f1, y: fold}
