console.log(prompt('Name?'), prompt('Town?', 'none'), prompt())
