# Model-written, for the sample resources. An evaluation books nothing.
- name: A week without a day is asked about
  turns:
    - {say: "futsal minggu depan kosong?", specialist: booking, says: hari apa}
- name: A closed hour is refused
  turns:
    - {say: Book the tennis court tomorrow at 11pm, specialist: booking, says: outside our opening hours}
