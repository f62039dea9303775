# Model-written.
- name: A complaint reaches a person
  turns:
    - {say: I was charged twice for my booking, specialist: support}
    - {say: It was on Friday at the Soho place, specialist: support}
    - {say: no, action: escalate}
