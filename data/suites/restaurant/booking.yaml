# Model-written, for the sample venues. An evaluation books nothing.
- name: A venue is booked by its place in the list
  turns:
    - {say: Find me an Italian restaurant in Soho, specialist: search}
    - {say: Book the second one, specialist: booking, says: Nonna Ortensia}
