extends: seasalz  ### unreadable-file «seasalz» cannot read `seasalz`: there is no such shipped game or file ... did you mean `seasalt`?
