# Model-written, for the sample FAQ. Change it when you replace that.
- name: A buyer leaves an address
  turns:
    - {say: I would like to discuss a contract for our company, specialist: sales, says: email}
    - {say: ana@blue-fox.example, lead: {email: ana@blue-fox.example}}
