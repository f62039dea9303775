# How the check of a worded reply reads Indonesian. See en.yaml.
stemmer: indonesian
grammar: >-
  saya aku kami kita anda kamu kak kakak ia dia mereka nya ini itu tersebut yang dan atau tetapi tapi namun jika kalau
  bila apabila ketika saat karena sehingga agar di ke dari untuk dengan pada dalam oleh sebagai per bagi tentang sampai
  hingga adalah ialah yaitu merupakan akan sudah telah sedang masih bisa dapat boleh ada juga pun lah saja sangat lebih
  para sebuah apa apakah berapa bagaimana kapan mana lalu kemudian serta secara melalui lewat
filler: >-
  ya iya tentu baik oke halo selamat terima kasih maaf mohon sayangnya silakan tolong senang semoga bantu membantu
  bantuan pertanyaan tanya jawaban tahu lain lagi sekarang berikut langkah cara contoh misalnya menurut dokumen sumber
  informasi tersedia menyediakan menawarkan menggunakan gunakan pakai melakukan dilakukan ingin mau coba perlu cukup
  punya memiliki menerima diterima mendapatkan pilihan
joiners: dan atau tetapi tapi namun jika kalau bila apabila ketika karena sehingga sedangkan lalu kecuali
lists: dan atau
conditions: jika kalau bila apabila ketika setelah sebelum
negations: tidak tak bukan belum jangan nggak gak dilarang
without: tanpa
asides: >-
  ^(?:Halo|Hai|Terima kasih|Maaf|Baik),?(?: Kak| Pak| Bu)? [A-Z]\w+(?=[,.!])
idioms: \b(?:tidak hanya|jangan (?:ragu|khawatir|lupa)|tidak masalah|atau tidak|sama-sama)\b
every: semua seluruh selalu segala manapun kapanpun siapapun
determiners: semua seluruh segala
each: setiap tiap masing
only: hanya cuma khusus
some: beberapa sebagian tertentu kadang biasanya kecuali
commits: \b(?:kami|termasuk|mendapat\w*)\b
bare_yes: ^\W*(?:ya|iya)\b
bare_no: ^\W*(?:tidak|bukan|belum)\s*(?:[,.!;:—–-]|$)
speaks_of_sources:
  - >-
    \b(?:dokumen|sumber|halaman|informasi)\w*[^,;]{0,40}?\b(?:tidak|belum) (?:menyebut|menjelaskan|memuat|mencantumkan|tersedia)
  - >-
    \bsaya (?:tidak|belum)\b|\b(?:tidak|belum) (?:ada|punya|memiliki|menemukan) informasi\b|\btidak disebutkan\b
contrast: \b(?:tetapi|tapi|namun|jadi|karena)\b|;|\s[—–-]\s|—|:\s
asks_for: ^\W*(?:(?:tolong|mohon|silakan) )?(?:beri tahu|beritahu|sebutkan)\b
turns_to_asking: >-
  [,;:—–] ?(?:apakah|mau|ingin)\b
acts:
  verbs: >-
    batalkan membatalkan kembalikan mengembalikan hapus menghapus ubah mengubah pesan memesan pesankan kirim mengirim
    kirimkan proses memproses tambahkan menambahkan aktifkan mengaktifkan nonaktifkan menonaktifkan catat mencatat buat
    membuat teruskan meneruskan konfirmasi perbarui memperbarui berikan memberikan tutup menutup
  harmless: menemukan memeriksa cek mencari mengerti paham membaca lihat melihat jelaskan sebutkan menghitung
  by_me:
    - >-
      \b(?:saya (?:sudah|telah|baru saja)|(?:sudah|telah) saya)(?: berhasil)? (?P<verb>\w+)
  reported:
    - >-
      \b(?:sudah|telah|berhasil)(?: berhasil)? (?:kami )?(?P<verb>\w+)
    - \b(?:saya (?:akan )?|akan saya )(?P<verb>\w+)
  done: ^\W*(?:sudah )?(?:beres|selesai)\s*(?:[.!,]|$)
  yours: anda kamu
  accounts: langganan akun pesanan pembayaran kartu tagihan
alike:
  price: harga biaya tarif ongkos
  free: gratis
  discount: diskon potongan promo
  refund: refund
  voucher: voucher kupon
  gift: hadiah bonus
  guarantee: garansi jaminan
  pay: bayar membayar pembayaran
  invoice: tagihan faktur
  buy: beli membeli
  order: pesan pesanan memesan
  plan: paket
  subscription: langganan
  cancel: batal membatalkan pembatalan
  delete: hapus menghapus
  change: ubah mengubah ganti
  create: buat membuat tambah menambahkan
  choose: pilih memilih
  click: klik tekan
  open: buka membuka
  close: tutup menutup
  record: catat mencatat simpan menyimpan
  send: kirim mengirim
  include: termasuk berisi
  require: harus wajib
  enable: aktifkan
  disable: nonaktifkan
  start: mulai
  contact: hubungi menghubungi
  deliver: antar mengantar pengantaran
  book: booking reservasi sewa
  user: pengguna orang
  customer: pelanggan
  account: akun
  phone: telepon
  address: alamat
  card: kartu
  app: aplikasi
  product: produk barang
  problem: masalah
  automatic: otomatis
  time: waktu
  minute: menit
  hour: jam
  day: hari
  week: minggu
  month: bulan
  year: tahun
  monday: senin
  tuesday: selasa
  wednesday: rabu
  thursday: kamis
  friday: jumat
  saturday: sabtu
  before: sebelum
  after: setelah sesudah
  most: maksimal maksimum
  least: minimal minimum
  new: baru
