# Model-written.
- name: A vague request alone
  turns:
    - {say: just optimize it, specialist: clarify, action: clarify}
