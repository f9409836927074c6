import sanitizeHtml from 'sanitize-html'

/** With the settings of Label Studio's editor, but for event handlers, of which a frozen copy has none. */
export const sanitised = (html) =>
  sanitizeHtml(html, {
    allowedTags: false,
    allowedAttributes: false,
    allowVulnerableTags: true,
    nonTextTags: ['script', 'textarea', 'option', 'noscript'],
    exclusiveFilter: ({ tag }) => tag === 'script' || tag === 'iframe',
  })

/** Runs in a browser. Loads each range by its paths, and saves it on the text nodes at its offsets. */
function resave(html, values) {
  const places = new Map()
  const texts = []
  let offset = 0
  const visit = (parent, above) => {
    const counts = {}
    for (const node of parent.childNodes) {
      const name = node.nodeType === 3 ? 'text()' : node.nodeName.toLowerCase()
      counts[name] = (counts[name] ?? 0) + 1
      const path = `${above}/${name}[${counts[name]}]`
      places.set(path, offset)
      if (node.nodeType === 3) texts.push({ path, from: offset, to: offset + [...node.data].length })
      offset += node.nodeType === 3 ? [...node.data].length : Number(name === 'br')
      visit(node, path)
    }
  }
  visit(Document.parseHTMLUnsafe(html).body, '')
  return values.map((value) => {
    const byPath = { start: places.get(value.start) + value.startOffset, end: places.get(value.end) + value.endOffset }
    const { start, end } = Number.isNaN(byPath.start + byPath.end) ? value.globalOffsets : byPath
    const first = texts.find(({ from, to }) => from <= start && start < to)
    const last = texts.find(({ from, to }) => from < end && end <= to)
    const paths = first &&
      last && { start: first.path, end: last.path, startOffset: start - first.from, endOffset: end - last.from }
    return { ...value, ...paths, globalOffsets: { start, end } }
  })
}

/** A task as it is after somebody has opened and saved each annotation. */
export async function throughLabelStudio(capturer, given) {
  const task = structuredClone(given)
  const results = task.annotations.flatMap(({ result }) => result)
  const inputs = [sanitised(task.data.html), results.map(({ value }) => value)]
  const { result } = await capturer.withSavedTab((tab) =>
    tab.send('Runtime.evaluate', { expression: `(${resave})(...${JSON.stringify(inputs)})`, returnByValue: true }),
  )
  for (const [at, value] of result.value.entries()) results[at].value = value
  return task
}
