// Opens what a link points at, and moves through a report by keyboard.
(() => {
  if (!document.querySelector(".verdict")) return;
  const filter = /** @type {HTMLFormElement | null} */ (document.querySelector("#report-filter"));
  const search = filter?.querySelector("input");

  /** @param {string} hash */
  function reveal(hash) {
    const target = document.getElementById(hash.slice(1));
    if (!target) return;
    if (target.closest("[hidden]")) filter?.reset();
    for (let fold = target.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
    target.scrollIntoView();
    if (target instanceof HTMLDetailsElement) target.querySelector("summary")?.focus({ preventScroll: true });
  }

  /** @param {Element} summary */
  const reachable = (summary) => !summary.closest("[hidden]") && !summary.parentElement?.parentElement?.closest("details:not([open])");

  /** @param {boolean} forward */
  function move(forward) {
    const selector = ":is(.root, .resource, .output, .section:not([open]), .list .more, .findings > .more) > summary";
    const stops = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
    const from = document.activeElement ?? document.body;
    const side = forward ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
    const next = (forward ? stops : stops.reverse()).find((stop) => reachable(stop) && from.compareDocumentPosition(stop) & side);
    next?.focus({ preventScroll: true });
    next?.scrollIntoView();
  }

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.target instanceof Element)) return;
    if (event.target === search && event.key === "Enter") move(true);
    else if (event.target.matches("input, select, textarea")) return;
    else if (event.key === "j" || event.key === "k") move(event.key === "j");
    else if (event.key === "/" && search) search.select(), search.focus();
    else return;
    event.preventDefault();
  });

  // A second click on one link changes no hash, yet its target may be closed again.
  document.addEventListener("click", ({ target }) => {
    const hash = target instanceof Element && target.closest("a")?.getAttribute("href");
    if (hash && hash === location.hash) reveal(hash);
  });
  addEventListener("hashchange", () => reveal(location.hash));
  if (!document.getElementById(location.hash.slice(1))?.closest("[hidden]")) reveal(location.hash);
})();
