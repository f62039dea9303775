# Model-written.
- name: A vague request after code is about that code
  turns:
    - {say: Write a Python function that reverses a string, specialist: code}
    - {say: just optimize it, specialist: code}
- name: It writes code
  needs_model: true
  turns:
    - {say: Write a Python function that adds two numbers, specialist: code, says: def}
