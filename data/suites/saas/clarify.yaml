# Model-written.
- name: The visitor feels misunderstood
  turns:
    - {say: "How much does it cost?", action: answer}
    - {say: you misunderstood, specialist: clarify, action: clarify}
