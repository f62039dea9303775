# Model-written, for the sample FAQ. Change it when you replace that.
- name: A broken address is asked for again
  turns:
    - {say: "Can I get a demo?", specialist: demo, action: propose_demo}
    - {say: ana@blue-fox, specialist: demo, action: clarify}
    - {say: ana@blue-fox.example, lead: {email: ana@blue-fox.example}}
    - {say: Ana Silva, lead: {name: Ana Silva}}
    - {say: I work at Blue Fox, lead: {company: Blue Fox}}
- name: A question in between
  turns:
    - {say: "Can I get a demo?", specialist: demo}
    - {say: "How much does it cost?", specialist: pricing, says: go back}
    - {say: yes, specialist: demo, says: email}
