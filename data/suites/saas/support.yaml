# Model-written, for the sample FAQ. Change it when you replace that.
- name: The FAQ solves it
  turns:
    - {say: I forgot my password, specialist: support, cites: password}
    - {say: "That worked, thanks", specialist: support, action: answer}
- name: An outage reaches a person, with its facts
  turns:
    - {say: "Our whole system is down, this is an outage!", specialist: support, never_says: demo}
    - {say: Every page has shown error 502 since nine this morning, specialist: support}
    - {say: bob@corp.example, specialist: support, action: escalate}
