# Model-written.
- name: A follow-up builds on the result
  turns:
    - {say: "what is 2 to the power of 10?", specialist: calculate, says: 1024}
    - {say: now multiply that by 3, specialist: calculate, says: 3072}
- name: Units
  turns:
    - {say: convert 5 miles to km, specialist: calculate, says: 8.04672 km}
- name: No result is made up
  turns:
    - {say: "what is 7 divided by 0?", specialist: calculate, says: zero}
