// The browser's storage, which may be switched off or full. The page must work all the same.

function safely(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

function shelf(open) {
  const write = (name, text) => safely(() => (text ? open().setItem(name, text) : open().removeItem(name)));
  const read = (name) => safely(() => open().getItem(name));
  return {
    read,
    write,
    recall: (name) => safely(() => JSON.parse(read(name))),
    keep: (name, value) => write(name, value && JSON.stringify(value)),
    names: (start) => (safely(() => Object.keys(open())) ?? []).filter((name) => name.startsWith(start)),
  };
}

export const lasting = shelf(() => localStorage);
export const forThisTab = shelf(() => sessionStorage);
