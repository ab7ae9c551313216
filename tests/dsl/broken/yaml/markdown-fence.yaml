```yaml  ### yaml-syntax «```yaml» this is Markdown's fence around code ... delete the line
extends: ../base.yaml
```  ### yaml-syntax «```» this is Markdown's fence around code ... delete the line
