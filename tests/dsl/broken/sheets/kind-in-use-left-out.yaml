extends: ../base.yaml
cards: kind-in-use-left-out.csv  ### removed-but-used «kind-in-use-left-out.csv» this sheet has no `boat`, but the rules still use it ... replace or remove what uses it, too
