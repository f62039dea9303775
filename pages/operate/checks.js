// Streamlit's shortcuts repeat while a key is held, and fire behind dialogs and popovers.
window.signalboxCheckShown = performance.now()
if (!window.signalboxChecksGuarded) {
  window.signalboxChecksGuarded = true
  const UNSEEN_MS = 600
  const OVERLAYS = '[role="dialog"], [role="listbox"], [role="menu"], [data-testid="stPopoverBody"]'
  const unseen = () => performance.now() - window.signalboxCheckShown < UNSEEN_MS
  const covered = () => [...document.querySelectorAll(OVERLAYS)].some((one) => one.checkVisibility())
  const swallow = (event) => {
    event.preventDefault()
    event.stopImmediatePropagation()
  }

  window.addEventListener("keydown", (event) => {
    if (!document.querySelector(".st-key-checking") || event.target.matches("input, textarea")) return
    if (event.ctrlKey || event.metaKey || event.altKey) return
    // Shortcuts go by keyCode, whatever character the layout gives the key.
    const key = /^Numpad\d$/.test(event.code) ? event.code.at(-1) : String.fromCharCode(event.keyCode)
    const judges = /^[1-5S]$/.test(key)
    if ((judges || key === "U") && (event.repeat || covered() || (judges && unseen()))) {
      swallow(event)
    } else if (event.key === "/" && !covered()) {
      swallow(event)
      document.querySelector('[class*="st-key-check-intent-"] input')?.focus()
    }
  }, true)

  window.addEventListener("click", (event) => {
    if (event.target.closest(".st-key-verdicts button") && unseen()) swallow(event)
  }, true)
}
