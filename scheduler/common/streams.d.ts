// The dictionaries that streams and blobs take.

type QueuingStrategy = { highWaterMark?: number; size?: (chunk: any) => number }
type StreamPipeOptions = { preventAbort?: boolean; preventCancel?: boolean; preventClose?: boolean; signal?: any }
type BlobPropertyBag = { type?: string; lastModified?: number }
