const picture = new Image()
picture.src = 'data:image/gif;base64,R0lGODlhAgABAIAAAAAAAP///yH5BAEAAAAALAAAAAACAAEAAAICBAoAOw=='
picture.onload = async () => {
  await picture.decode()
  console.log('load', picture.naturalWidth, picture.height)
  const broken = new Image()
  broken.src = 'missing.png'
  broken.decode().catch((error) => console.log(error.name))
  broken.onerror = () => console.log('error', broken.complete, broken.naturalWidth)
}
