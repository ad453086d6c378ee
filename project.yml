title: "spacy-disfluency: rebuild the bundled models"
description: >-
  Converts the public corpora, trains two transformer teachers and the two small models that learn from
  them, and writes the three presets into the package. docs/training.md explains each step.

vars:
  # Folders with local copies of the archives, set off by spaces. Leave empty after `weasel assets`.
  data: ""
  # The root of Treebank 3. If set, its .dps and .mrg files stand in for SwDA.
  treebank: ""
  # Tags a tenth of the training Docs, so that the models learn to read tags. May be empty.
  tagger: "en_core_web_sm"
  synthetic: 200000
  gpu: -1
  # Further arguments for every `spacy train`.
  overrides: ""
  version: "0.1.0"

directories: ["assets", "corpus", "training", "metrics", "packages"]

assets:
  - dest: "assets/swda.zip"
    url: "https://github.com/cgpotts/swda/raw/master/swda.zip"
    description: "Switchboard Dialog Act Corpus (CC BY-NC-SA 3.0)"
  - dest: "assets/ami.zip"
    url: "https://groups.inf.ed.ac.uk/ami/AMICorpusAnnotations/ami_public_manual_1.6.2.zip"
    description: "AMI Meeting Corpus, manual annotations (CC BY 4.0)"
  - dest: "assets/disflqa.zip"
    url: "https://github.com/google-research-datasets/Disfl-QA/archive/HEAD.zip"
    description: "Disfl-QA (CC BY 4.0)"
  - dest: "assets/rev.zip"
    url: "https://github.com/revdotcom/speech-datasets/archive/HEAD.zip"
    description: "Earnings-21 and Earnings-22 (CC BY-SA 4.0)"
  - dest: "assets/clinc.zip"
    url: "https://github.com/clinc/oos-eval/archive/HEAD.zip"
    description: "CLINC150 (CC BY 3.0)"
  - dest: "assets/onestop.zip"
    url: "https://github.com/nishkalavallabhi/OneStopEnglishCorpus/archive/HEAD.zip"
    description: "OneStopEnglish (CC BY-SA 4.0)"
  - dest: "assets/masc_tagged.zip"
    url: "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/masc_tagged.zip"
    description: "MASC, from NLTK's data (free for any use)"
  - dest: "assets/state_union.zip"
    url: "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/state_union.zip"
    description: "State of the Union addresses, from NLTK's data (public domain)"
  - dest: "assets/product_reviews_1.zip"
    url: "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/product_reviews_1.zip"
    description: "Customer reviews, from NLTK's data (CC BY 4.0)"
  - dest: "assets/product_reviews_2.zip"
    url: "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/product_reviews_2.zip"
    description: "More customer reviews, from NLTK's data (CC BY 4.0)"
  - dest: "assets/pros_cons.zip"
    url: "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/pros_cons.zip"
    description: "Reviewers' pros and cons, from NLTK's data (CC BY 4.0)"
  - dest: "assets/movie_reviews.zip"
    url: "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/movie_reviews.zip"
    description: "Film reviews, from NLTK's data (CC BY 4.0)"

workflows:
  all:
    - verify
    - convert
    - synthesise
    - train-open-teacher
    - teach-open
    - train-base
    - train-open
    - convert-switchboard
    - train-teacher
    - teach-fast
    - train-fast
    - train-accurate
    - evaluate
    - export
    - package
  # No step of this one reads Switchboard.
  open: [verify, convert, synthesise, train-open-teacher, teach-open, train-base, train-open]
  # Switchboard alone, with no teacher.
  switchboard: [convert-switchboard, train-switchboard]

commands:
  - name: verify
    help: "Copy any local archives into assets/, and check that all are whole"
    script:
      - "python -m spacy_disfluency.training verify assets ${vars.data}"

  - name: convert
    help: "Write the corpora that are free for commercial use as DocBins"
    script:
      - "python -m spacy_disfluency.training convert corpus/train meetings=4 questions=3 written=4 prose=2 essays=2 reviews hasty --tagger ${vars.tagger}"
      - "python -m spacy_disfluency.training convert corpus/dev meetings questions --split dev"
      - "python -m spacy_disfluency.training convert corpus/test meetings --split test"
    deps: [assets, spacy_disfluency/corpora, spacy_disfluency/training]
    outputs: [corpus/train/hasty.spacy, corpus/train/meetings.spacy, corpus/dev/meetings.spacy, corpus/test/meetings.spacy]

  - name: convert-switchboard
    help: "Write Switchboard's turns and treebank sentences as DocBins, from SwDA or from Treebank 3"
    script:
      - "python -m spacy_disfluency.training convert corpus/train calls=2 trees=2 --treebank ${vars.treebank} --tagger ${vars.tagger}"
      - "python -m spacy_disfluency.training convert corpus/dev calls trees --split dev --treebank ${vars.treebank}"
      - "python -m spacy_disfluency.training convert corpus/test calls trees --split test --treebank ${vars.treebank}"
    deps: [assets, spacy_disfluency/corpora, spacy_disfluency/training]
    outputs: [corpus/train/calls.spacy, corpus/train/trees.spacy, corpus/dev/trees.spacy]

  - name: synthesise
    help: "Generate disfluencies and their look-alikes over fluent text"
    script:
      - "python -m spacy_disfluency.training synthesise corpus/train synthetic=${vars.synthetic} --tagger ${vars.tagger}"
    deps: [assets, spacy_disfluency/synthetic, spacy_disfluency/training]
    outputs: [corpus/train/synthetic.spacy]

  - name: train-open-teacher
    help: "Train a transformer on the free corpora"
    script:
      - "python -m spacy train configs/open-teacher.cfg -o training/open-teacher --gpu-id ${vars.gpu} ${vars.overrides}"
    deps: [configs/open-teacher.cfg, corpus/train/meetings.spacy, corpus/train/synthetic.spacy]
    outputs: [training/open-teacher/model-last]

  - name: teach-open
    help: "Have that transformer label meetings and earnings calls"
    script:
      - "python -m spacy_disfluency.training teach corpus/train meetings=2 earnings=2 --teacher training/open-teacher/model-last --suffix open --tagger ${vars.tagger}"
    deps: [training/open-teacher/model-last, spacy_disfluency/training]
    outputs: [corpus/train/meetings-open.spacy, corpus/train/earnings-open.spacy]

  - name: train-base
    help: "Train the small model on all the free data"
    script:
      - "python -m spacy train configs/base.cfg -o training/base --gpu-id ${vars.gpu} ${vars.overrides}"
    deps: [configs/base.cfg, corpus/train/meetings-open.spacy, corpus/train/synthetic.spacy]
    outputs: [training/base/model-last]

  - name: train-open
    help: "Train the `open` preset"
    script:
      - "python -m spacy train configs/open.cfg -o training/open --gpu-id ${vars.gpu} ${vars.overrides}"
    deps: [configs/open.cfg, corpus/train/hasty.spacy, training/base/model-last]
    outputs: [training/open/model-last]

  - name: train-teacher
    help: "Train a larger transformer, with Switchboard too"
    script:
      - "python -m spacy train configs/teacher.cfg -o training/teacher --gpu-id ${vars.gpu} ${vars.overrides}"
    deps: [configs/teacher.cfg, corpus/train/calls.spacy, corpus/train/synthetic.spacy]
    outputs: [training/teacher/model-last]

  - name: teach-fast
    help: "Have that transformer label the same speech"
    script:
      - "python -m spacy_disfluency.training teach corpus/train meetings=2 earnings=2 --teacher training/teacher/model-last --treebank ${vars.treebank} --tagger ${vars.tagger}"
    deps: [training/teacher/model-last, spacy_disfluency/training]
    outputs: [corpus/train/meetings-taught.spacy, corpus/train/earnings-taught.spacy]

  - name: train-fast
    help: "Train the `fast` preset"
    script:
      - "python -m spacy train configs/fast.cfg -o training/fast --gpu-id ${vars.gpu} ${vars.overrides}"
    deps: [configs/fast.cfg, corpus/train/meetings-taught.spacy, training/base/model-last]
    outputs: [training/fast/model-last]

  - name: train-accurate
    help: "Train the `accurate` preset"
    script:
      - "python -m spacy train configs/accurate.cfg -o training/accurate --gpu-id ${vars.gpu} ${vars.overrides}"
    deps: [configs/accurate.cfg, corpus/train/hasty.spacy, training/teacher/model-last]
    outputs: [training/accurate/model-last]

  - name: train-switchboard
    help: "Train and score a small model on Switchboard alone"
    script:
      - "python -m spacy train configs/switchboard.cfg -o training/switchboard --gpu-id ${vars.gpu} ${vars.overrides}"
      - "python -m spacy evaluate training/switchboard/model-best corpus/test/trees.spacy -o metrics/switchboard.json --gpu-id ${vars.gpu}"
    deps: [configs/switchboard.cfg, corpus/train/calls.spacy, corpus/train/trees.spacy]
    outputs: [training/switchboard/model-best, metrics/switchboard.json]

  - name: evaluate
    help: "Score each preset on Switchboard's test turns"
    script:
      - "python -m spacy evaluate training/fast/model-last corpus/test/calls.spacy -o metrics/fast.json --gpu-id ${vars.gpu}"
      - "python -m spacy evaluate training/open/model-last corpus/test/calls.spacy -o metrics/open.json --gpu-id ${vars.gpu}"
      - "python -m spacy evaluate training/accurate/model-last corpus/test/calls.spacy -o metrics/accurate.json --gpu-id ${vars.gpu}"
    deps: [training/fast/model-last, training/open/model-last, training/accurate/model-last]
    outputs: [metrics/fast.json, metrics/open.json, metrics/accurate.json]

  - name: export
    help: "Write the three presets into the package"
    script:
      - "python -m spacy_disfluency.training export training/fast/model-last fast spacy_disfluency/weights"
      - "python -m spacy_disfluency.training export training/open/model-last open spacy_disfluency/weights"
      - "python -m spacy_disfluency.training export training/accurate/model-last accurate spacy_disfluency/weights"
    deps: [training/fast/model-last, training/open/model-last, training/accurate/model-last]
    outputs: [spacy_disfluency/weights/en]

  - name: package
    help: "Build the `fast` pipeline as an installable spaCy package"
    script:
      - "python -m spacy package training/fast/model-last packages --name disfluency_fast --version ${vars.version} --build wheel --force"
    deps: [training/fast/model-last]
    outputs_no_cache: ["packages/en_disfluency_fast-${vars.version}"]
