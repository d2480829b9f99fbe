// Narrows a report to the resources that match the search and the filters,
// which are kept in the URL. Warnings and errors always stay.
(() => {
  const form = document.getElementById("report-filter");
  const state = document.getElementById("filter-state");
  if (!(form instanceof HTMLFormElement) || !state) return;
  const search = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const selects = [...form.querySelectorAll("select")];
  const status = /** @type {HTMLElement} */ (state.querySelector("[role=status]"));
  // Opening folds over more matches than this would make typing stall.
  const mostOpened = 60;

  /**
   * @param {string} selector
   * @param {ParentNode} [within]
   */
  const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

  const resources = all(".resource");
  const members = all(".member");
  const folds = /** @type {HTMLDetailsElement[]} */ (all(".section:not(#manual-pages), .list .more, .tree .more, .causes > .more, .root"));
  const containers = [...folds, ...all(".tree li")];
  /** @type {Map<HTMLElement, string>} */
  const haystacks = new Map();
  /** @type {Map<Element, string>} */
  const labels = new Map();
  /** @type {Set<HTMLDetailsElement>} */
  const opened = new Set();

  /** @param {HTMLElement} resource */
  function haystack(resource) {
    let text = haystacks.get(resource);
    if (text === undefined) {
      text = all("summary > code, .row > b", resource).map((name) => name.textContent).join("\n").toLowerCase();
      haystacks.set(resource, text);
    }
    return text;
  }

  /** @returns {((resource: HTMLElement) => boolean)[]} */
  function conditions() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    return [
      ...selects.filter(({ value }) => value).map(({ name, value }) => (/** @type {HTMLElement} */ resource) => {
        const own = resource.dataset[name] ?? "";
        return own.split(" ").includes(value) || (name === "module" && own.startsWith(`${value}.`));
      }),
      ...words.map((word) => (/** @type {HTMLElement} */ resource) => haystack(resource).includes(word)),
    ];
  }

  /**
   * Counts the matches inside each element that holds any.
   * @param {HTMLElement[]} matches
   */
  function tally(matches) {
    /** @type {Map<Element, number>} */
    const counts = new Map();
    for (const match of matches) {
      for (let above = match.parentElement; above; above = above.parentElement) counts.set(above, (counts.get(above) ?? 0) + 1);
    }
    return counts;
  }

  /**
   * @param {HTMLElement} element
   * @param {boolean} hidden
   */
  function hide(element, hidden) {
    if (element.hidden !== hidden) element.hidden = hidden;
  }

  /**
   * @param {HTMLDetailsElement} fold
   * @param {number} count its matches; zero when nothing is filtered
   * @param {boolean} few whether the whole report has few matches
   */
  function refold(fold, count, few) {
    const open = count > 0 && (few || fold.matches(".section"));
    if (open && !fold.open) {
      opened.add(fold);
      fold.open = true;
    } else if (!open && opened.delete(fold)) {
      fold.open = false;
    }
    const label = fold.firstElementChild?.querySelector(".label, .count");
    if (!label) return;
    const whole = labels.get(label) ?? label.textContent ?? "";
    labels.set(label, whole);
    const text = count ? `${count.toLocaleString("en")} matching, of ${whole.replace(/^and /, "")}` : whole;
    if (label.textContent !== text) label.textContent = text;
  }

  const apply = () => {
    const tests = conditions();
    const active = tests.length > 0;
    const matches = resources.filter((resource) => tests.every((test) => test(resource)));
    const ids = new Set(matches.map(({ id }) => id));
    const counts = tally(active ? [...matches, ...members.filter(({ dataset }) => ids.has(dataset.resource ?? ""))] : []);
    for (const resource of resources) hide(resource, !ids.has(resource.id));
    for (const member of members) member.classList.toggle("context", !ids.has(member.dataset.resource ?? ""));
    for (const container of containers) hide(container, active && !counts.has(container));
    for (const fold of folds) refold(fold, counts.get(fold) ?? 0, matches.length <= mostOpened);
    state.hidden = !active;
    status.textContent = active ? `Filtered: showing ${matches.length.toLocaleString("en")} of ${resources.length.toLocaleString("en")} changes.` : "";
  };

  function remember() {
    const url = new URL(location.href);
    for (const { name, value } of [search, ...selects]) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    history.replaceState(history.state, "", url);
  }

  // Keys that come faster than the page can follow are handled as one.
  let pending = 0;
  form.addEventListener("input", () => {
    clearTimeout(pending);
    pending = setTimeout(() => {
      apply();
      remember();
    }, 30);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", () => {
    for (const field of [search, ...selects]) field.value = "";
    apply();
    remember();
  });

  const wanted = new URLSearchParams(location.search);
  // On a long page, the reader may have started typing before this script runs.
  search.value ||= wanted.get("q") ?? "";
  for (const select of selects) {
    const value = wanted.get(select.name);
    if (!value) continue;
    if (![...select.options].some((option) => option.value === value)) select.add(new Option(value, value));
    select.value = value;
    select.hidden = false;
  }
  if (conditions().length > 0) {
    apply();
    remember();
  }
})();
