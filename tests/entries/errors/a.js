for(i=0;i<40;i++)console.error("debug",i);f=n=>n?f(n-1):nosuch();f(30)
