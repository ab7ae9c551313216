extends: ../bass.yaml  ### unreadable-file «../bass.yaml» cannot read `../bass.yaml`: there is no such file ... did you mean `../base.yaml`?
