extends: ../base
phases:
  turn:
    - modify coins of hand by 1 until turn  ### unknown-event «turn» this is not a time ... write `until PHASE ends`, `until PHASE starts` or `until my PHASE starts`
    - modify coins of hand by 1 until next turn starts  ### unknown-event «next turn starts» this is not a time ... write `until PHASE ends`, `until PHASE starts` or `until my PHASE starts`
    - modify coins of hand by 1 until end of turn  ### unknown-event «end of turn» this is not a time ... write `until PHASE ends`, `until PHASE starts` or `until my PHASE starts`
    - modify coins of hand by 1 until trun ends  ### unknown-name «trun» unknown phase `trun` ... did you mean `turn`?
