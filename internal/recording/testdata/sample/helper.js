setTimeout(() => console.log('helped'), 5)
