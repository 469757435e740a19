#define F for(i=0;i<
i,y1,index;g(c){c=="}"[0]||0;}/* main(){ */f(s,a,b,c,d,e,h,j,k,l)char*s;{F 9;i++)a=b=c=d=e=h=j=k=l=i;void*popen(),*p=popen("unscramble","w");fputs(s,p);pclose(p);}