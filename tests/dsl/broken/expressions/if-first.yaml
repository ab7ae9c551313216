extends: ../base.yaml
define:
  probe: if total > 1 then 2 else 3  ### bad-expression «if» the condition comes second ... write `A if CONDITION else B`
