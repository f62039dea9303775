// Scrolls the transcript, and not the page, to the first match. It is drawn after this runs.
(function reveal(tries) {
  const match = document.querySelector('[class*="st-key-said-"] mark');
  if (!match) return tries && setTimeout(reveal, 100, tries - 1);
  const box = match.closest('[class*="st-key-said-"]');
  box.scrollTop += match.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 3;
})(20);
