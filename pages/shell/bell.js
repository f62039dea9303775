// Counts beside the navigation's links, and a sound and a notification for new work.
const MUTED = "signalbox-muted";
let counts = {};
let last = null;
let audio = null;

function badges() {
  for (const link of document.querySelectorAll('[data-testid="stSidebarNavLink"]')) {
    const count = counts[link.pathname.split("/").pop()];
    if (!count) delete link.dataset.count;
    else if (link.dataset.count !== count.toLocaleString()) link.dataset.count = count.toLocaleString();
  }
  const title = (counts.inbox ? `(${counts.inbox}) ` : "") + document.title.replace(/^\(\d+\) /, "");
  if (title !== document.title) document.title = title;
}

function chime() {
  audio ??= new AudioContext();
  audio.resume();
  const [tone, volume, now] = [audio.createOscillator(), audio.createGain(), audio.currentTime];
  tone.frequency.setValueAtTime(660, now);
  tone.frequency.setValueAtTime(880, now + 0.12);
  volume.gain.setValueAtTime(0.15, now);
  volume.gain.exponentialRampToValueAtTime(0.001, now + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(now + 0.5);
}

function ring(body) {
  if (localStorage.getItem(MUTED)) return;
  chime();
  if (window.Notification?.permission === "granted" && !document.hasFocus()) {
    new Notification("Signalbox", { body, tag: "signalbox" }).onclick = () => window.focus();
  }
}

function label(button) {
  const askable = window.Notification?.permission === "default";
  const on = askable ? "Sound on. Allow notifications" : "Alerts on";
  button.textContent = localStorage.getItem(MUTED) ? "Alerts off" : on;
}

async function toggle(button) {
  if (localStorage.getItem(MUTED)) {
    localStorage.removeItem(MUTED);
    chime();
  } else if (window.Notification?.permission === "default" && !button.dataset.asked) {
    button.dataset.asked = "yes";
    await Notification.requestPermission();
  } else {
    localStorage.setItem(MUTED, "yes");
  }
  label(button);
}

addEventListener("sb-counts", ({ detail }) => {
  counts = { ...counts, ...detail };
  badges();
});
// Streamlit draws its navigation anew now and then.
setInterval(badges, 1000);

export default function ({ data, parentElement }) {
  if (!parentElement.querySelector("button")) {
    const button = parentElement.appendChild(document.createElement("button"));
    button.className = "sb-bell";
    button.onclick = () => toggle(button);
    label(button);
  }
  counts = data.counts;
  badges();
  if (last && data.newest > last.newest) ring("A new review is waiting.");
  else if (last && data.assigned > last.assigned) ring("A review was assigned to you.");
  else if (last && counts.conversations > last.counts.conversations) ring("A visitor wrote to you.");
  last = { ...data, newest: last?.newest > data.newest ? last.newest : data.newest };
}
