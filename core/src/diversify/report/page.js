const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const search = document.querySelector("input");
let verdict = "";

function show() {
  const wanted = search.value.trim().toLowerCase();
  const isWholeName = all(".type").some(type => type.dataset.name.toLowerCase() === wanted);
  const fits = element => element.dataset.name.toLowerCase().split(" ")
    .some(name => isWholeName ? name === wanted : name.includes(wanted));
  all(".type").forEach(type => type.classList.toggle("found", wanted !== "" && fits(type)));
  all(".swap").forEach(swap => swap.hidden = verdict !== "" && swap.dataset.verdict !== verdict);
  all("article").forEach(site => site.hidden = !fits(site) || verdict !== "" && all(".swap", site).every(swap => swap.hidden));
  all("section").forEach(section => section.hidden = all("article", section).every(site => site.hidden));
  all("button").forEach(button => button.setAttribute("aria-pressed", button.value === verdict));
}

search.addEventListener("input", () => {
  show();
  const found = document.querySelector(".found");
  if (found) {
    found.closest("details").open = true;
    found.scrollIntoView({ block: "center" });
  }
});
all("button").forEach(button => button.addEventListener("click", () => {
  verdict = verdict === button.value ? "" : button.value;
  show();
}));
all(".type").forEach(type => type.addEventListener("click", () => {
  search.value = search.value === type.dataset.name ? "" : type.dataset.name;
  show();
}));
