// Narrows a report to the changes that match the search and the filters, which
// are kept in the URL. Losses, warnings and errors always stay.
(() => {
  // Opening folds over more matches than this, or opening more causes, would make typing stall.
  const mostOpened = 35;
  const mostCausesOpened = 3;
  const { format } = new Intl.NumberFormat("en");
  /** @type {WeakSet<HTMLDetailsElement>} */
  const opened = new WeakSet();

  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  const fields = () => /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (all("#report-filter :is(input, select)"));

  /** @typedef {{items: HTMLElement[], members: HTMLElement[], groups: HTMLElement[], containers: HTMLElement[]}} Rows */
  /** @type {WeakMap<Element, Rows>} */
  const reports = new WeakMap();

  /**
   * What a filter can hide, which is there whether or not the folds are built.
   * @param {Element} state stands for its report
   */
  function rowsOf(state) {
    let rows = reports.get(state);
    if (rows) return rows;
    const groups = all(".root, .more:has(.resource, .member)");
    rows = { items: all(".resource"), members: all(".member"), groups, containers: all(".tree li:not(.route li)") };
    reportSearch.index(rows.items, groups);
    reports.set(state, rows);
    return rows;
  }

  /**
   * @param {HTMLElement[]} items
   * @param {HTMLElement[]} groups
   * @param {HTMLInputElement | HTMLSelectElement} field
   */
  function narrow(items, groups, { name, value }) {
    if (name === "q") return reportSearch.find(items, groups, value);
    return items.filter(({ dataset }) => {
      const own = dataset[name] ?? "";
      return own.split(" ").includes(value) || (name === "module" && own.startsWith(`${value}.`));
    });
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
   * @param {boolean} room whether it may be opened
   */
  function refold(fold, count, room) {
    const open = count > 0 && room;
    if (open && !fold.open) {
      opened.add(fold);
      buildFold(fold);
      fold.open = true;
    } else if (!open && opened.delete(fold)) {
      fold.open = false;
    }
    const label = fold.firstElementChild?.querySelector(".label");
    if (!(label instanceof HTMLElement)) return;
    label.dataset.whole ??= label.textContent ?? "";
    const text = count ? `${format(count)} matching, of ${label.dataset.whole.replace(/^and /, "")}` : label.dataset.whole;
    if (label.textContent !== text) label.textContent = text;
  }

  // The search, while it has few matches.
  let narrowQuery = "";

  /** @param {ParentNode} within */
  function refoldDiffs(within) {
    for (const fold of /** @type {NodeListOf<HTMLDetailsElement>} */ (within.querySelectorAll(".diff details"))) {
      refold(fold, Number(Boolean(narrowQuery && !fold.closest("[hidden]") && reportSearch.hidesMatch(fold, narrowQuery))), true);
    }
  }

  function apply() {
    const [state] = all("#filter-state");
    const filled = fields().filter(({ value }) => value.trim());
    const active = filled.length > 0;
    if (!state) return;
    const { items, members, groups, containers } = rowsOf(state);
    narrowQuery = "";
    if (state.hidden && !active) return;
    const matches = new Set(filled.reduce((left, field) => narrow(left, groups, field), items));
    const ids = new Set([...matches].map(({ id }) => id));
    const folds = /** @type {HTMLDetailsElement[]} */ ([...groups, ...all(".picture")]);
    const counts = tally(active ? [...matches, ...members.filter(({ dataset }) => ids.has(dataset.resource ?? ""))] : []);
    for (const item of items) hide(item, !matches.has(item));
    for (const member of members) hide(member, !ids.has(member.dataset.resource ?? ""));
    for (const container of [...folds, ...containers]) hide(container, active && !counts.has(container));
    const few = matches.size <= mostOpened;
    const closedCauses = folds.filter((fold) => few && counts.has(fold) && fold.matches(".root") && (!fold.open || opened.has(fold)));
    const leftClosed = new Set(closedCauses.slice(mostCausesOpened));
    for (const fold of folds) refold(fold, counts.get(fold) ?? 0, few && !leftClosed.has(fold));
    if (few) narrowQuery = filled.find(({ name }) => name === "q")?.value ?? "";
    refoldDiffs(document);
    state.hidden = !active;
    const [status] = all("#filter-state [role=status]");
    status.textContent = active ? `Filtered: showing ${format(matches.size)} of ${format(items.length)} changes.` : "";
  }

  let pending = 0;

  function applyAndRemember() {
    clearTimeout(pending);
    apply();
    const url = new URL(location.href);
    for (const { name, value } of fields()) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    history.replaceState(history.state, "", url);
    // This lays the result out while the browser would only be waiting for the next frame.
    document.body.getBoundingClientRect();
  }

  /**
   * @param {string} type
   * @param {(event: Event) => void} handle
   */
  function onFilter(type, handle) {
    document.addEventListener(type, (event) => event.target instanceof Element && event.target.closest("#report-filter") && handle(event), true);
  }

  // Keys that come faster than the page can follow are handled as one.
  onFilter("input", () => {
    clearTimeout(pending);
    pending = setTimeout(applyAndRemember);
  });
  onFilter("submit", (event) => {
    event.preventDefault();
    applyAndRemember();
  });
  onFilter("reset", () => {
    for (const field of fields()) field.value = "";
    applyAndRemember();
  });

  document.addEventListener("foldbuilt", ({ target }) => target instanceof Element && refoldDiffs(target));

  // On a long page, the reader may have started typing before this script runs.
  if (fields().some(({ value }) => value)) applyAndRemember();

  document.addEventListener("pageview", () => {
    clearTimeout(pending);
    const wanted = new URLSearchParams(location.search);
    for (const field of fields()) {
      const value = wanted.get(field.name) ?? "";
      if (field instanceof HTMLSelectElement && value) {
        if (![...field.options].some((option) => option.value === value)) field.add(new Option(value, value));
        field.hidden = false;
      }
      field.value = value;
    }
    apply();
  });
})();
