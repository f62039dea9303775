# Model-written, for the sample venues. Change it when you replace them.
- name: A follow-up narrows the search
  turns:
    - {say: Find me an Italian restaurant in Soho, specialist: search, says: Trattoria Lanterna}
    - {say: something cheaper, says: Nonna Ortensia, never_says: Trattoria Lanterna}
- name: A wish that cannot be met is named
  turns:
    - {say: I am looking for a Thai restaurant in Lyon, specialist: search, says: [no match, Lyon]}
