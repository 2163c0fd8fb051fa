package shop;

public interface Mailer {
    void send(String address, String subject);
}
