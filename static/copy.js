// Copies the code beside a "Copy" button.
document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLButtonElement) || !target.matches(".code > .copy")) return;
  const code = target.parentElement?.querySelector("pre");
  if (!code) return;
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    target.textContent = "Copied";
  } catch {
    // Browsers withhold the clipboard from pages that are served over plain HTTP.
    getSelection()?.selectAllChildren(code);
    target.textContent = "Selected";
  }
  setTimeout(() => (target.textContent = "Copy"), 1500);
});
