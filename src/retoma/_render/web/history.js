// Undoing, and keeping unsaved work. The browser stores the edits under a digest of the page, and
// they are made again when the page is opened.

const STORAGE_VERSION = 1;

class Corrections {
  #done = []; // Each has an edit, and the change that undoes it.
  #undone = [];
  #storageKey = `retoma:${SETTINGS.digest}`;
  isSaved = true;
  isStored = true;

  make(pane, edit) {
    this.#undone = [];
    this.#apply({ ...edit, section: sections.indexOf(pane.view.section) });
    this.#changed(this.#done.at(-1).edit);
  }

  undo() {
    if (this.#done.length) this.#changed(this.#takeBack());
  }

  redo() {
    const edit = this.#undone.pop();
    if (!edit) return;
    this.#apply(edit);
    this.#changed(edit);
  }

  undoAll() {
    while (this.#done.length) this.#takeBack();
    this.isSaved = true;
    this.#refreshAll();
    this.#store();
  }

  saved() {
    this.isSaved = true;
    this.#store();
  }

  // Take up what is stored, on opening the page or when another tab has corrected it.
  restore() {
    while (this.#done.length) this.#takeBack();
    this.#undone = [];
    try {
      const stored = JSON.parse(localStorage.getItem(this.#storageKey));
      if (stored?.version === STORAGE_VERSION) {
        for (const edit of stored.edits) this.#apply(edit);
        this.isSaved = stored.isSaved;
      }
    } catch {
      this.isStored = false;
    }
    this.#refreshAll();
    this.#report();
  }

  followOtherTabs() {
    addEventListener("storage", ({ key }) => key === this.#storageKey && this.restore());
  }

  #paneFor(edit) {
    return viewOf(sections[edit.section]).panes[0];
  }

  #apply(edit) {
    const pane = this.#paneFor(edit);
    this.#done.push({ edit, inverse: pane.apply(changeFor(pane, edit)) });
  }

  #takeBack() {
    const { edit, inverse } = this.#done.pop();
    this.#paneFor(edit).apply(inverse);
    this.#undone.push(edit);
    return edit;
  }

  #refreshAll() {
    selection = null;
    for (const view of views.values()) view.refresh();
    light();
  }

  // Show the mention that the edit was about, if it is there.
  #changed(edit) {
    const pane = this.#paneFor(edit);
    const previous = selection?.pane.view;
    selection = null;
    pane.view.refresh();
    if (previous !== pane.view) previous?.renderSide();
    if (pane.chainOf(edit.key)) goTo(pane, edit.key);
    else light();
    this.isSaved = false;
    this.#store();
  }

  #store() {
    const edits = this.#done.map(({ edit }) => edit);
    try {
      const stored = { version: STORAGE_VERSION, edits, isSaved: this.isSaved };
      localStorage.setItem(this.#storageKey, JSON.stringify(stored));
      this.isStored = true;
    } catch {
      this.isStored = false; // Storage is forbidden, or full.
    }
    this.#report();
  }

  #report() {
    document.querySelector("[data-command=undo]").disabled = this.#done.length === 0;
    document.querySelector("[data-command=redo]").disabled = this.#undone.length === 0;
    if (this.#done.length === 0) return say("");
    const count = counted(this.#done.length, "correction");
    if (this.isSaved) say(`${count}, saved.`);
    else if (this.isStored) say(`${count}, not saved yet.`);
    else say(`${count}. This browser cannot keep them: save before you leave.`);
  }
}

const corrections = new Corrections();
