// Draws HTML that the server has escaped, and reports the `data-pick` of a button that is pressed.
export default function ({ data, parentElement, setTriggerValue }) {
  const box = parentElement.querySelector(".sb-picking") ?? parentElement.appendChild(document.createElement("div"))
  box.className = "sb-picking"
  if (box.drawn !== data) box.innerHTML = box.drawn = data
  box.onclick = (event) => {
    const button = event.target.closest("[data-pick]")
    if (button) setTriggerValue("picked", button.dataset.pick)
  }
}
