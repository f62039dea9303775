# Model-written, for the sample FAQ. Change it when you replace that.
- name: Single sign-on
  turns:
    - {say: "Do you support SAML single sign-on?", specialist: technical, cites: sso}
- name: What the FAQ does not say goes to a person
  turns:
    - {say: "Does it integrate with SAP?", specialist: technical}
    - {say: Ask a person, action: escalate}
