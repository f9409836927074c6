/** Names with a line to each, or on one line with commas between them. */
export function typedNames(text: string): string[] {
  const names = text.trim().split(/\n/.test(text.trim()) ? '\n' : /[,\t]/)
  return names.map((name) => name.trim()).filter(Boolean)
}
