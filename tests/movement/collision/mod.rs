mod boxes;
mod cases;
mod examples;
mod oracle;
mod parry;
mod properties;
