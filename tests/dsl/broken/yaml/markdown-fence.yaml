```yaml  ### «```yaml» this is Markdown's fence around code ... delete the line
extends: ../base.yaml
```  ### «```» this is Markdown's fence around code ... delete the line
