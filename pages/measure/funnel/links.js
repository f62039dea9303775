// A figure's link changes the address in place, as Back does, so the console is not loaded anew.
window.followFunnelLink ??= (event) => {
  const link = event.target.closest?.(".sb-funnel a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState({}, "", link.href);
  dispatchEvent(new PopStateEvent("popstate"));
  document.querySelector(".stMain").scrollTo(0, 0);
};
addEventListener("click", window.followFunnelLink, true);
