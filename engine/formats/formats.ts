export const EXPORT_FORMATS = {
  study: {
    title: 'Study',
    about: 'Pages, labels, categories, guide and models in one zip. It imports exactly.',
    extension: 'zip',
    labels: 'all',
  },
  jsonl: {
    title: 'JSON Lines',
    about: 'Each page’s blocks and everyone’s labels, without the pages themselves.',
    extension: 'jsonl',
    labels: 'all',
    needsPages: true,
  },
  csv: {
    title: 'CSV',
    about: 'A row per block, with its label, scores, ranks and features.',
    extension: 'csv',
    labels: 'one',
  },
  parquet: {
    title: 'Parquet',
    about: 'The same table with typed columns, for pandas, R and DuckDB.',
    extension: 'parquet',
    labels: 'one',
  },
  arff: {
    title: 'ARFF',
    about: 'The same table for WEKA, with the label as the class.',
    extension: 'arff',
    labels: 'one',
  },
  coco: {
    title: 'COCO',
    about: 'Screenshots with a box for each labelled block.',
    extension: undefined,
    labels: 'one',
  },
  'label-studio': {
    title: 'Label Studio',
    about: 'Tasks with annotations and predictions. They can be imported again.',
    extension: 'json',
    labels: 'all',
  },
  'label-studio-config': {
    title: 'Label Studio interface',
    about: 'The labelling config for those tasks, with your categories.',
    extension: 'xml',
    labels: 'none',
  },
  'web-annotation': {
    title: 'W3C Web Annotation',
    about: 'Labels with XPath and quote selectors, without their pages.',
    extension: 'jsonld',
    labels: 'all',
    needsPages: true,
  },
  webis: {
    title: 'Webis-WebSeg-20',
    about: 'Screenshots, nodes and segmentations for the Webis evaluation tools.',
    extension: undefined,
    labels: 'one',
  },
  fathom: {
    title: 'Fathom',
    about: 'Pages marked with data-fathom. They can be imported again.',
    extension: undefined,
    labels: 'one',
  },
  'hugging-face': {
    title: 'Hugging Face dataset',
    about: 'Parquet files split by site, with a dataset card.',
    extension: undefined,
    labels: 'one',
  },
  scheme: {
    title: 'Scheme',
    about: 'The categories alone, to start another workspace with.',
    extension: 'json',
    labels: 'none',
  },
} as const satisfies Record<string, FormatFacts>

interface FormatFacts {
  title: string
  about: string
  /** Undefined for a format that is a folder. */
  extension: string | undefined
  /** Whether it holds each labeller's labels side by side, one label for each block, or no pages at all. */
  labels: 'all' | 'one' | 'none'
  /** It can be imported, but only where its pages are. */
  needsPages?: true
}

export type ExportFormat = keyof typeof EXPORT_FORMATS

export const EXPORT_FORMAT_NAMES = Object.keys(EXPORT_FORMATS) as ExportFormat[]
