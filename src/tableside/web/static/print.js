document.querySelector("nav button").onclick = () => print();
