# Model-written, for the sample FAQ. Change it when you replace that.
- name: What it can do
  turns:
    - {say: "What can you do?", specialist: qa, cites: abilities}
