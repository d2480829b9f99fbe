// Takes dropped files, and shows the progress of a large upload.
(() => {
  const form = document.getElementById("plan-form");
  if (!(form instanceof HTMLFormElement)) return;
  const text = /** @type {HTMLTextAreaElement} */ (form.querySelector("#plan-text"));
  const files = /** @type {HTMLInputElement} */ (form.querySelector("#plan-files"));
  const submit = /** @type {HTMLButtonElement} */ (form.querySelector(".primary"));
  const state = /** @type {HTMLElement} */ (form.querySelector("#upload-state"));
  const bar = /** @type {HTMLProgressElement} */ (state.querySelector("progress"));
  const status = /** @type {HTMLElement} */ (state.querySelector("[role=status]"));
  const large = 1 << 20;

  /** @param {File[]} more */
  function attach(more) {
    const all = new DataTransfer();
    const names = new Set(more.map((file) => file.name));
    for (const file of files.files ?? []) if (!names.has(file.name)) all.items.add(file);
    for (const file of more) all.items.add(file);
    files.files = all.files;
  }

  /**
   * @param {string} message
   * @param {number} [fraction] left out while the end is not in sight
   */
  function show(message, fraction) {
    state.hidden = bar.hidden = false;
    status.textContent = message;
    if (fraction === undefined) bar.removeAttribute("value");
    else bar.value = fraction;
  }

  /** @param {XMLHttpRequest} request */
  function arrive(request) {
    if (new URL(request.responseURL).pathname !== "/") {
      location.assign(request.responseURL);
      return;
    }
    // The answer has no address of its own, so it takes this page's place.
    history.replaceState("form", "");
    history.pushState(null, "");
    document.open();
    document.write(request.responseText);
    document.close();
    addEventListener("popstate", (event) => event.state === "form" && location.reload());
  }

  /** @param {HTMLFormElement} from */
  function send(from) {
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => show(`Uploading, ${Math.floor((100 * loaded) / total)}%`, loaded / total);
    request.upload.onload = () => show("Tracing the causes");
    request.onload = () => arrive(request);
    request.onerror = () => {
      show("The upload broke off. The plan may be too large, or the server out of reach. Try again.");
      bar.hidden = true;
      submit.disabled = false;
    };
    request.open("POST", from.action);
    request.setRequestHeader("Accept", "text/html");
    request.send(new FormData(from));
    submit.disabled = true;
    show("Uploading", 0);
  }

  form.addEventListener("submit", (event) => {
    if ([...(files.files ?? [])].reduce((size, file) => size + file.size, text.value.length) < large) return;
    event.preventDefault();
    send(form);
  });

  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });

  // A text box with megabytes in it freezes the tab, so such a paste becomes a file.
  text.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (pasted.length < large) return;
    event.preventDefault();
    attach([new File([pasted], "pasted plan")]);
    show("The paste is large, so it is attached as a file.");
    bar.hidden = true;
  });

  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => form.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    form.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    attach([...event.dataTransfer.files]);
    submit.focus();
  });

  addEventListener("pageshow", () => {
    state.hidden = true;
    submit.disabled = false;
  });
})();
