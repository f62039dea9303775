# Model-written. It asks the outside sources, so it checks only what holds whatever they return.
- name: A question about the world
  turns:
    - {say: "Who designed the Eiffel Tower?", specialist: search, action: answer}
